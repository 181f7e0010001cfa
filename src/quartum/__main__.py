from quartum.cli import launch

launch()
