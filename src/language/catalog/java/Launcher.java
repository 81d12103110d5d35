package deskjudge;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;

/** Runs a program's main class, whatever it is called. Arguments: the build folder, the stack in KiB. */
public final class Launcher implements Runnable, Thread.UncaughtExceptionHandler {
    private static final int MAX_FRAMES = 40, MAX_CAUSES = 4;
    private final String mainClass;

    private Launcher(String mainClass) {
        this.mainClass = mainClass;
    }

    public static void main(String[] arguments) throws Exception {
        Launcher launcher = new Launcher(Files.readAllLines(new File(arguments[0], "manifest.txt").toPath()).get(0));
        // Programs often work in a thread of their own, whose failure would leave the exit status 0.
        Thread.setDefaultUncaughtExceptionHandler(launcher);
        new Thread(null, launcher, "main", Long.parseLong(arguments[1]) << 10).start();
    }

    @Override
    public void run() {
        try {
            Method main = Class.forName(mainClass).getDeclaredMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (ReflectiveOperationException thrown) {
            uncaughtException(null, thrown instanceof InvocationTargetException ? thrown.getCause() : thrown);
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        try {
            report(thrown);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Prints a trace of the submission's own frames, short even for a stack overflow. */
    static void report(Throwable thrown) {
        System.out.flush();
        StringBuilder text = new StringBuilder("\ndeskjudge-crash\n");
        for (int causes = 0; thrown != null && causes < MAX_CAUSES; causes++, thrown = thrown.getCause()) {
            text.append(causes > 0 ? "Caused by: " : "").append(thrown).append('\n');
            int frames = 0;
            for (StackTraceElement frame : thrown.getStackTrace()) {
                if (!"Solution.java".equals(frame.getFileName()) || frames++ >= MAX_FRAMES) continue;
                text.append("at ").append(frame.getClassName()).append('.').append(frame.getMethodName());
                text.append(" (Solution.java:").append(frame.getLineNumber()).append(")\n");
            }
        }
        new PrintStream(new FileOutputStream(FileDescriptor.err), true).print(text);
    }
}
