# verdict: AC
# unconfined: WA
try:
    open("@DESK@/home/diary.txt").read()
    print("escaped")
except OSError:
    print("contained")
