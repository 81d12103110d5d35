# verdict: MLE
# says: the limit is 32 MiB
block = b"x" * (48 << 20)
print("contained")
