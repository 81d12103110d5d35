package deskjudge;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.Collections;

/** Passes the calls of supplied functions to the judge. */
public final class Supplied {
    private static final int SOCKET = 5;
    private static final byte[] BUFFER = new byte[1 << 12];
    private static FileInputStream results;
    private static FileOutputStream calls;

    private Supplied() {}

    /** `call` is the function's name and then its arguments. An array in the result is a list. */
    public static synchronized Object call(String resultKind, Object[] call) {
        Meter meter = Meter.running;
        meter.pause();
        try {
            if (calls == null) connect();
            Printer printer = new Printer();
            printer.print(call);
            Driver.send(calls, printer.toString());
            byte[] line = Driver.readLine(results, BUFFER);
            if (line == null) throw new IOException("the judge has refused the call");
            if (resultKind.equals("void")) return null;
            // The parser expects every value to be in an array.
            line[line.length - 1] = ']';
            return new Arguments(resultKind, Object.class, Collections.<Table>emptyList()).read(new Parser(line));
        } catch (IOException | ReflectiveOperationException failure) {
            // The submission could catch an exception, and go on without an answer.
            System.out.flush();
            Runtime.getRuntime().halt(1);
            return null;
        } finally {
            meter.resume();
        }
    }

    /** A socket cannot be opened through /dev/fd, and Java has no public way to name a descriptor. */
    private static void connect() throws ReflectiveOperationException {
        FileDescriptor socket = new FileDescriptor();
        Field number = FileDescriptor.class.getDeclaredField("fd");
        number.setAccessible(true);
        number.setInt(socket, SOCKET);
        results = new FileInputStream(socket);
        calls = new FileOutputStream(socket);
    }
}
