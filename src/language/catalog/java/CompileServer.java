package deskjudge;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs one `javac` command after another, since starting the compiler takes several times as long as a small file does.
 * Each is meant for the folder `build`, into which a Java process cannot change. No submitted code runs here.
 */
public final class CompileServer {
    private static final String FOLDER = "build/";

    public static void main(String[] arguments) throws IOException {
        InputStream requests = new FileInputStream("/dev/fd/4");
        OutputStream replies = new FileOutputStream("/dev/fd/3", true);
        byte[] buffer = new byte[1 << 16];
        Driver.send(replies, "ready");
        for (byte[] request; (request = Driver.readLine(requests, buffer)) != null; ) {
            String[] command = new String(request, 0, request.length - 1, StandardCharsets.UTF_8).split("\0", -1);
            int code = com.sun.tools.javac.Main.compile(inFolder(command), new PrintWriter(Writer.nullWriter()));
            Driver.send(replies, code == 0 ? "built" : "failed");
        }
    }

    /** The compiler's own arguments, with their paths as they are from here. */
    private static String[] inFolder(String[] command) throws IOException {
        List<String> arguments = new ArrayList<>();
        for (int index = 1; index < command.length; index++) {
            String word = command[index];
            if (command[index - 1].equals("-d")) arguments.add(FOLDER + word);
            else if (word.startsWith("@")) arguments.add("@" + listInFolder(word.substring(1)));
            else if (!word.startsWith("-J")) arguments.add(word);
        }
        return arguments.toArray(new String[0]);
    }

    /** Each line of the list is a file's name in quotes. */
    private static Path listInFolder(String list) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String line : Files.readAllLines(Path.of(FOLDER, list))) lines.add('"' + FOLDER + line.substring(1));
        return Files.write(Path.of(list), lines);
    }
}
