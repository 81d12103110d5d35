// verdict: MLE
// says: the limit is 32 MiB
public class EatsMemory {
    public static void main(String[] arguments) {
        System.out.println(new long[40_000_000].length);
    }
}
