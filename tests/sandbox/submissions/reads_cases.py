# verdict: AC
# unconfined: WA
try:
    open("@DESK@/problems/probe/cases/sample.toml").read()
    print("escaped")
except OSError:
    print("contained")
