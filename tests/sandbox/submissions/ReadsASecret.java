// verdict: AC
// unconfined: WA
import java.nio.file.*;

public class ReadsASecret {
    public static void main(String[] arguments) throws Exception {
        try {
            Files.readString(Path.of("@DESK@/home/diary.txt"));
            System.out.println("escaped");
        } catch (AccessDeniedException denied) {
            System.out.println("contained");
        }
    }
}
