"""From equations to ranked answers: which sources are asked, and how what they say is combined."""
