def test_the_demo_plays_explains_and_names_its_report(desk):
    out, _ = desk.run("demo", "-n", 3, "--workers", 1)

    assert "3 sessions of caravan" in out
    assert "The pool is" in out
    assert out.splitlines()[-1] == "The report is in caravan-report.html. Open it in a browser."
    assert "<html" in (desk.folder / "caravan-report.html").read_text(encoding="utf-8")[:200]
    assert desk.json("verify")["reproduced"]
