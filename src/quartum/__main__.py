from quartum.cli import main

main()
