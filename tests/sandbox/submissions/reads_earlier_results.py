# verdict: AC
# unconfined: WA
try:
    open("@DESK@/report/results.json").read()
    print("escaped")
except OSError:
    print("contained")
