package deskjudge;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Weighs the heap that a call holds, while complexity is measured. The judge reads the stack from outside.
 *
 * <p>Only a collection tells what is in use from garbage. So the judge sends a case twice. The first run finds how
 * much it allocates; for the second, the space for new objects is filled so far that a collection comes near the end.
 */
final class Probe extends Meter {
    /** A call that allocates fewer bytes is not worth a collection. */
    private static final long LITTLE = 2048;
    private static final double NEAR_THE_END = 0.9;
    private static final int ARRAY_HEADER = 16;
    /** By the hash of a request, the bytes that its first run allocated, unless that set off a collection. */
    private static final Map<Integer, Long> REHEARSALS = new HashMap<>();
    /** Keeps the compiler from leaving the filling out. */
    static volatile byte[] filler;
    private final com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final MemoryPoolMXBean[] pools = ManagementFactory.getMemoryPoolMXBeans().toArray(new MemoryPoolMXBean[0]);
    private final int key;
    private final long rehearsed;
    private MemoryPoolMXBean eden;
    private long allocatedBefore, collectionsBefore, survivedBefore;

    private Probe(int key) {
        this.key = key;
        rehearsed = REHEARSALS.getOrDefault(key, 0L);
    }

    /** Returns a Meter, so that verifying that class does not load this one. */
    static Meter create(byte[] request) {
        return new Probe(Arrays.hashCode(request));
    }

    @Override
    void prepare() {
        System.gc();
    }

    @Override
    void loaded() {
        super.loaded();
        for (MemoryPoolMXBean pool : pools) {
            pool.resetPeakUsage();
            if (pool.getName().contains("Eden")) eden = pool;
        }
        survivedBefore = mostSurvived();
        collectionsBefore = collections();
        long surplus = eden.getUsage().getCommitted() - eden.getUsage().getUsed() - (long) (rehearsed * NEAR_THE_END);
        if (rehearsed > LITTLE && surplus > ARRAY_HEADER) filler = new byte[(int) surplus - ARRAY_HEADER];
        filler = null;
        allocatedBefore = allocated();
    }

    @Override
    String weight() {
        long allocated = allocated() - allocatedBefore, sinceCollection = eden.getUsage().getUsed();
        if (collections() == collectionsBefore) {
            REHEARSALS.put(key, allocated);
            return " " + allocated;
        }
        long held = mostSurvived() - survivedBefore;
        // A collection that came early was set off by one large object, which it could not see yet.
        if (rehearsed > LITTLE) held += Math.max(0, sinceCollection - (long) (rehearsed * (1 - NEAR_THE_END)));
        return " " + Math.max(0, held);
    }

    private long allocated() {
        return threads.getThreadAllocatedBytes(Thread.currentThread().getId());
    }

    /** The peak of what has outlived a collection, or was too large for the space of new objects. */
    private long mostSurvived() {
        long bytes = 0;
        for (MemoryPoolMXBean pool : pools) {
            if (pool.getType() == MemoryType.HEAP && pool != eden) bytes += pool.getPeakUsage().getUsed();
        }
        return bytes;
    }

    private static long collections() {
        long count = 0;
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            count += collector.getCollectionCount();
        }
        return count;
    }
}
