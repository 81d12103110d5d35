public class NestedInteger {
    private boolean isInteger;
    private int value;
    private List<NestedInteger> list = new ArrayList<>();
    public NestedInteger() {}
    public NestedInteger(int value) { setInteger(value); }
    public boolean isInteger() { return isInteger; }
    public Integer getInteger() { return isInteger ? Integer.valueOf(value) : null; }
    public void setInteger(int value) { isInteger = true; this.value = value; list = new ArrayList<>(); }
    public void add(NestedInteger element) { isInteger = false; list.add(element); }
    public List<NestedInteger> getList() { return list; }
}
