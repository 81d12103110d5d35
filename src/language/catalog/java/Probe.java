package deskjudge;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;

/** Weighs the heap that a call holds, while complexity is measured. The judge reads the stack from outside. */
final class Probe extends Meter {
    /** With fewer collections than this, the call allocated so little that all of it counts. */
    private static final int FEWEST_SAMPLES = 2;
    private final com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    private long allocatedBefore, collectionsBefore, survivedBefore;

    /** Returns a Meter, so that verifying that class does not load this one. */
    static Meter create() {
        return new Probe();
    }

    @Override
    void prepare() {
        System.gc();
    }

    @Override
    void loaded() {
        super.loaded();
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) pool.resetPeakUsage();
        survivedBefore = mostSurvived();
        collectionsBefore = collections();
        allocatedBefore = allocated();
    }

    @Override
    String weight() {
        long held = allocated() - allocatedBefore;
        if (collections() - collectionsBefore >= FEWEST_SAMPLES) held = mostSurvived() - survivedBefore;
        return " " + Math.max(0, held);
    }

    private long allocated() {
        return threads.getThreadAllocatedBytes(Thread.currentThread().getId());
    }

    /** The peak of what has outlived a collection, or was too large for the space of new objects. */
    private static long mostSurvived() {
        long bytes = 0;
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getType() == MemoryType.HEAP && !pool.getName().contains("Eden")) bytes += pool.getPeakUsage().getUsed();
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
