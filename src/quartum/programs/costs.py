"""What makes one program likelier than another. A cost is in nats: one more makes a program e times less likely."""

from math import log

# Joining
PART = 1.5
JOINT_IN_A_WORD = 1.0
JOINT_IN_A_NUMBER = 2.0
"""Two parts meet there."""
REUSE = 2.0
REUSED_DIGITS = 4.0
"""Two parts copy the same characters."""
ALL_CONSTANT = 4.0
"""A lone example is explained as a constant."""

# Constants
CONSTANT_WORD = 3.0
CONSTANT_LETTER = 2.2
CONSTANT_DIGIT = 3.0
CONSTANT_PUNCTUATION = 0.6

# Cuts
WORD = 0.6
FIELD = 0.65
TOKENS = {
    "number": 0.55,
    "run of digits": 0.8,
    "name": 0.85,
    "run of letters": 0.9,
    "run of letters and digits": 0.95,
    "number with a decimal comma": 1.0,
    "capitalised word": 1.3,
    "run of capitals": 1.4,
    "capital": 1.5,
    "phrase": 1.6,
    "run of small letters": 1.8,
    "symbol": 1.8,
}
DIGITS_OF_A_LENGTH = 1.3
SHAPED_TOKEN = 1.7
MARKED_WORD = 1.5
CHUNKS = 2.0
DELIMITER = 0.5
LONG_DELIMITER = 0.8
KEYWORD = 1.4
SIDE = 0.4
"""All that stands on one side of a token."""
SIDE_OF_A_KIND = 0.5
WITH_THE_TOKEN = 0.2
IF_ANY = 1.0
FIRST_CHARACTER = 0.7
CHARACTERS = 1.7
FROM_THE_END = 0.15
SPLIT_TOKEN = 0.8
ALL_BUT_THE_LAST = -0.18
NESTING = 0.3
TRIM = 0.3

# Edits
CASINGS = {"lower": 0.5, "upper": 0.5, "title": 0.6, "sentence": 0.9, "camel": 0.7, "capital": 1.0}
UNMARK = 1.0
UNSEEN_EDIT = 2.0
"""An edit that changes nothing in the example at hand."""
EACH = 1.5
INITIALS = 0.2
CAPITAL_INITIALS = -0.1
REVERSED = 3.0
REPLACE = 2.3
REPLACE_WORD = 3.5
PAD = 3.0
REGROUP = 2.6
MASK = 1.5
ONLY_DIGITS = 0.8

# Numbers
NUMBER = 2.0
PART_OF_A_NUMBER = 0.3
UNSIGNED = 0.5
DECIMAL_COMMA = 0.5
POWER_OF_TEN = 1.5
PERCENT = -2.0
"""Times a hundred, before a percent sign."""
ARITHMETIC = 7.0
TWO_COLUMNS = 4.0
COUNT = 5.0
DURATION = 4.5
ROUNDINGS = {"to the nearest": 0.0, "down": 1.2, "toward zero": 1.3, "up": 1.5, "away from zero": 1.6}
STEPS = {"1": 0.8, "5": 1.8, "25": 2.8, "2": 3.0}
"""By the digits of the step that a number is rounded to."""
COARSER_STEP = 0.3
OTHER_DECIMALS = 0.4
ORDINAL = 1.0
UNSEEN_PADDING = 1.0
RANGE = 1.5
RANGE_OFFSET = 1.5
RANGE_OVERLAP = 2.0

# Dates and times
DATE = 2.0
DATE_ORDERS = {"MDY": 0.0, "DMY": 0.1, "YMD": 0.6, "YDM": 3.0, "Hm": 2.0, "M": 1.5, "Unix": 4.0}
CONTRADICTED_ORDER = 5.0
EITHER_ORDER = 4.0
CUT_FROM_A_DATE = 2.3
"""A number is taken out of a date by its place, which is another field's where a row spells the date otherwise."""
LAST_DATE = 1.0
SEVERAL_COLUMNS = 1.0
DATE_FIELD = 0.6
SHORT_YEAR = 1.3
COUNTED_FIELD = 3.0
"""A quarter, a week or a day of the year, with no letter before it to say so."""
LABELLED_FIELD = -0.3
UNUSUAL_WIDTH = 0.4
NO_PERIOD = 0.8
"""An hour from 1 to 12 with no AM or PM."""
MIXED_PADDING = 0.8
FIELD_OUT_OF_PLACE = 2.0
DAY_AS_MONTH = 6.0
"""The number after the year is taken for the day, though it could be the month."""
NAME_RESPELLED = 0.4
FOREIGN_NAME = 0.3
CLDR_PATTERN = -0.3
TIME_STEP = 2.2
MINUTES = {60: 0.0, 30: 0.2, 15: 0.4, 1: 0.5, 5: 0.7, 10: 0.7, 120: 0.9, 20: 1.5, 180: 1.5, 240: 1.5, 360: 1.5}
"""By the step that a time is rounded to."""
TIME_ROUNDINGS = {"down": 0.0, "to the nearest": 0.1, "up": 0.8}
RANGE_WITH_ITS_END = 0.5
ODD_MINUTES = 2.0
WEEK_STEP = 4.5
WEEK_FROM_SUNDAY = 0.3
MONTH_FIRST_WITH_STOPS = 2.0

# Conditions
BRANCH = 5.0
LEAST_SAVING = 2.5
DOUBTFUL = 14.0
"""A program without branches that costs this much is compared with those that have some."""
TESTS = {
    "blank": 0.5,
    "fits": 0.9,
    "delimiter": 1.0,
    "kind": 1.3,
    "word": 1.6,
    "edge": 1.8,
    "each character": 0.1,
    "count": 2.0,
    "amount": 2.0,
    "digits": 2.8,
    "size": 3.0,
    "equal": 4.0,
}
UNLIKE_BRANCH = 8.0
"""If every row goes to another branch than the example most like it."""

# Rows without a result. Each cost is for all of them; a share of them costs that share.
NO_RESULT = 9.0
OTHER_NEIGHBOUR = 3.5
"""For each side of a cut at which another character stands than in the examples."""
OTHER_SHAPE = 2.0
LIKE_SHAPE = 0.8
"""Another shape of the same kinds of character, as in a longer path."""
OTHER_LENGTH = 0.7
TEXT_LOST = 4.0
"""The examples keep every letter and digit, and the program drops some."""
TEXT_AT_RISK = 0.6
"""It would drop some of a row with more tokens, though none was seen."""

SIMPLE = 7.0
"""After a program that costs less, no other example is tried as the seed."""
MARGIN = 5.0
"""A program that costs this much more than the best is no rival."""
PART_MARGIN = 2.5


def position(index: int) -> float:
    """The cost of the token at an index, which counts from the end if negative."""
    return 0.8 * log(index + 1) if index >= 0 else FROM_THE_END + 0.9 * log(-index)


def characters(count: int) -> float:
    return CHARACTERS + 0.25 * log(max(1, count))


def constant(text: str) -> float:
    letters, digits = sum(map(str.isalpha, text)), sum(map(str.isdigit, text))
    spelled = CONSTANT_LETTER * letters + CONSTANT_DIGIT * digits
    return (CONSTANT_WORD + spelled if spelled else 0.0) + CONSTANT_PUNCTUATION * (len(text) - letters - digits)
