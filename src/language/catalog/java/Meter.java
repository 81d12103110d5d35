package deskjudge;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.ThreadMXBean;

/**
 * Measures what the submission uses. Java's CPU clocks take longer to load than a hundred small cases
 * take to run, so this class gives upper bounds from the wall clock, and {@link Exact} serves large requests.
 */
class Meter {
    /** What is measured, if complexity is. */
    private static final String AIM = System.getenv("DESKJUDGE_PROBED");
    static final boolean WEIGHS = "memory".equals(AIM);
    private static final int EXACT_FROM = AIM == null ? 256 << 10 : 0;
    private static final Runtime RUNTIME = Runtime.getRuntime();
    /** The heap starts at the memory limit. */
    private static final long LIMIT = RUNTIME.totalMemory();
    /** The meter of the case that is being served. */
    static volatile Meter running;
    /** The bytes of heap in use from which {@link #boundGarbage} collects. */
    private volatile long collectFrom = Long.MAX_VALUE;
    private long started, loaded, paused, held, heapSize, threadNumber;

    static Meter forRequest(byte[] request) {
        if (WEIGHS) return Probe.create(request);
        return request.length < EXACT_FROM ? new Meter() : Exact.create();
    }

    /** Does what has to be done before the submission's time starts. */
    void prepare() {}

    void start() {
        running = this;
        threadNumber = new Thread().getId();
        heapSize = RUNTIME.totalMemory();
        held = heapSize - RUNTIME.freeMemory();
        collectFrom = held + LIMIT;
        started = clock();
    }

    /**
     * To be called often, from another thread. Newer JDKs let garbage fill the whole heap, which also has
     * the driver's allowance in it, and the submission would then seem to be over the limit.
     */
    final void boundGarbage() {
        if (RUNTIME.totalMemory() - RUNTIME.freeMemory() < collectFrom) return;
        System.gc();
        collectFrom = Math.max(collectFrom, RUNTIME.totalMemory() - RUNTIME.freeMemory() + LIMIT / 4);
    }

    /** Marks where loading ends and the call starts. */
    void loaded() {
        loaded = clock() - started;
    }

    /** What this thread does until {@link #resume} is the driver's work. */
    final void pause() {
        paused -= clock();
    }

    final void resume() {
        paused += clock();
    }

    /** The protocol's `end` line. `kept` is the bytes that the driver has taken since the start. */
    final String stop(long kept) {
        String weight = weight();
        long call = withOtherThreads(clock() - started) - paused - loaded;
        collectFrom = Long.MAX_VALUE;
        return "end " + loaded + " " + Math.max(0, call) + " " + Math.max(0, peak() - held - kept) + weight;
    }

    /** What the `end` line gains. */
    String weight() {
        return "";
    }

    /** Nanoseconds of this thread's work. */
    long clock() {
        return System.nanoTime();
    }

    long withOtherThreads(long own) {
        // Threads are numbered in order, so a gap shows that the submission made one.
        return new Thread().getId() == threadNumber + 1 ? own : own * RUNTIME.availableProcessors();
    }

    /** Bytes of heap. If the heap had to grow, it was full. */
    long peak() {
        long size = RUNTIME.totalMemory();
        return size > heapSize ? size : size - RUNTIME.freeMemory();
    }

    private static final class Exact extends Meter {
        private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        private final com.sun.management.OperatingSystemMXBean system =
            (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        private long processTime, collectionTime, threadsStarted;

        /** Returns a Meter, so that verifying the outer class does not load this one. */
        static Meter create() {
            return new Exact();
        }

        @Override
        void prepare() {
            // Otherwise the submission's first collection would sweep up after the driver and move the arguments.
            System.gc();
            for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) pool.resetPeakUsage();
            threadsStarted = threads.getTotalStartedThreadCount();
            collectionTime = collectionTime();
        }

        @Override
        void start() {
            processTime = system.getProcessCpuTime();
            super.start();
        }

        @Override
        long clock() {
            return threads.getCurrentThreadCpuTime();
        }

        /** The JIT may still be compiling the driver, so the whole process counts only if the submission made threads. */
        @Override
        long withOtherThreads(long own) {
            long others = Math.max(0, system.getProcessCpuTime() - processTime - own);
            if (threads.getTotalStartedThreadCount() > threadsStarted) return own + others;
            return own + Math.min(others, collectionTime() - collectionTime);
        }

        @Override
        long peak() {
            long bytes = 0;
            for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
                if (pool.getType() == MemoryType.HEAP) bytes += pool.getPeakUsage().getUsed();
            }
            return bytes;
        }

        private static long collectionTime() {
            long milliseconds = 0;
            for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
                milliseconds += collector.getCollectionTime();
            }
            return milliseconds * 1_000_000;
        }
    }
}
