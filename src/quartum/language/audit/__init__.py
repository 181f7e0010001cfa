"""Find the mistakes of a table.

1. `opinions.py` predicts each given form without itself. The forms that fail are then all hidden at once and predicted
   again, so that a mistake cannot be vouched for by its partner or its repeats.
2. `typos.py` and `misplacements.py` propose ways in which each of them could be a mistake.
3. `examination.py` gathers what `evidence.py` lists: what speaks for each, and how irregular its word and cell are.
4. A small shipped network weighs the proposals for a form against "it is right". `suspects.py` reports the result.

Look-alike letters need no prediction, and `lookalikes.py` finds them first.
"""
