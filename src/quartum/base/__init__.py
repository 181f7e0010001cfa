"""What every part shares: errors, progress, parallel work, candidates and their rankers."""
