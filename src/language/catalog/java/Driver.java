package deskjudge;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;

/** Serves cases, each with a class loader and a thread of its own. Arguments: the build folder, the stack in KiB. */
public final class Driver implements Runnable {
    private final Map<String, byte[]> classes;
    private final List<String> manifest;
    private final String request;
    private String reply = "crash";

    private Driver(Map<String, byte[]> classes, List<String> manifest, String request) {
        this.classes = classes;
        this.manifest = manifest;
        this.request = request;
    }

    public static void main(String[] arguments) throws Exception {
        Map<String, byte[]> classes = new HashMap<>();
        for (File file : new File(arguments[0]).listFiles()) {
            String name = file.getName();
            if (name.endsWith(".class")) classes.put(name.substring(0, name.length() - 6), Files.readAllBytes(file.toPath()));
        }
        List<String> manifest = Files.readAllLines(new File(arguments[0], "manifest.txt").toPath());
        BufferedReader requests =
            new BufferedReader(new InputStreamReader(new FileInputStream("/dev/fd/4"), StandardCharsets.UTF_8), 1 << 16);
        OutputStream replies = new FileOutputStream("/dev/fd/3", true);
        Properties properties = (Properties) System.getProperties().clone();
        Locale locale = Locale.getDefault();
        int threads = Thread.activeCount();
        OutputStream out = new Unclosable(FileDescriptor.out), err = new Unclosable(FileDescriptor.err);
        send(replies, "ready");
        for (String request; (request = requests.readLine()) != null; ) {
            System.setOut(new PrintStream(out, false, "UTF-8"));
            System.setErr(new PrintStream(err, false, "UTF-8"));
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            Driver driver = new Driver(classes, manifest, request);
            Thread thread = new Thread(null, driver, "solution", Long.parseLong(arguments[1]) << 10);
            thread.start();
            thread.join();
            System.out.flush();
            System.err.flush();
            if (Thread.activeCount() > threads) send(replies, "spoiled");
            send(replies, driver.reply);
        }
        Runtime.getRuntime().halt(0);
    }

    private static void send(OutputStream replies, String line) throws IOException {
        replies.write(line.concat("\n").getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void run() {
        try {
            reply = "ok ".concat(new Caller(new Loader(classes), manifest).answer(new Parser(request).array()));
        } catch (Refusal refusal) {
            reply = refusal.getMessage();
        } catch (Throwable thrown) {
            Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            if (cause instanceof OutOfMemoryError) reply = "memory";
            else Launcher.report(cause);
        }
    }

    /** A reply other than an answer or a crash. */
    static final class Refusal extends RuntimeException {
        Refusal(String reply) {
            super(reply);
        }
    }

    /** Prefers the submission's classes, which may include a TreeNode of its own. */
    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes) {
            this.classes = classes;
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = classes.get(name);
            if (bytes == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** A case that closes System.out must not close it for the next. */
    private static final class Unclosable extends FileOutputStream {
        Unclosable(FileDescriptor descriptor) {
            super(descriptor);
        }

        @Override
        public void close() {}
    }
}
