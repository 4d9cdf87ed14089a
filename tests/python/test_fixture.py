def test_the_fixture_closes_explains_and_takes_options(pytester, guest):
    pytester.makepyfile(f"""
        import os
        GUEST = { ({name: str(path) for name, path in guest.items()})!r}
        pids = []

        def test_fails(pqvp_machine):
            board = pqvp_machine(**GUEST, args="shout")
            pids.append(board.pid)
            board.run(cycles=100_000)
            assert False

        def test_leaks(pqvp_machine):
            pids.append(pqvp_machine(**GUEST).pid)
            assert pqvp_machine(**GUEST, args="leak").run() == 0

        def test_they_are_closed():
            assert [os.path.exists(f"/proc/{{pid}}") for pid in pids] == [False, False]
    """)
    ended = pytester.runpytest_subprocess("--pqvp-options=--check-leaks")
    ended.assert_outcomes(passed=2, failed=1, errors=1)
    ended.stdout.fnmatch_lines(["*Findings: *", "*stopped at cycle 100,*", "*of uart is b'> '."])
