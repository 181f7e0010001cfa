from quartum import Entry, audit, learn


def test_a_regular_table_has_no_suspects(verbs):
    assert audit(verbs) == []


def test_typos_come_first_with_their_corrections(verbs):
    slips = {7: lambda form: form[1:], 50: lambda form: form + form[-1], 100: lambda form: f"{form[:2]}x{form[3:]}"}
    table = [entry._replace(form=slips.get(row, str)(entry.form)) for row, entry in enumerate(verbs)]
    suspects = audit(table)[:3]
    assert {(one.form, one.suggestion) for one in suspects} == {(table[row].form, verbs[row].form) for row in slips}
    assert all(one.suspicion > 0.5 and one.reason.endswith(one.suggestion) for one in suspects)


def test_an_irregular_that_its_paradigm_supports_ranks_below_a_typo(verbs):
    irregular = ["tengo", "tenges", "tengan", "tuvabo", "tuvabes", "tuvaban"]
    typo = verbs[0]._replace(form="x" + verbs[0].form[1:])
    table = [
        typo,
        *verbs[1:],
        *(Entry("tenar", one.features, form) for one, form in zip(verbs, irregular, strict=False)),
    ]
    first, *others = audit(table)
    assert first.form == typo.form
    assert all(one.suspicion < 0.5 for one in others)


def test_a_variant_is_no_correction_of_the_other(verbs):
    variant = verbs[0]._replace(form=verbs[0].form + "y")
    assert not any(one.suggestion in (variant.form, verbs[0].form) for one in audit([*verbs, variant]))


def test_a_language_audits_a_table_too_small_to_audit_itself(verbs):
    language = learn(verbs)
    known, new = verbs[0]._replace(form=verbs[0].form + "o"), Entry("bailar", "V;PST;2", "bailabse")
    assert audit([known]) == []
    assert {one.suggestion for one in audit([known, new], language=language)} == {verbs[0].form, "bailabes"}
