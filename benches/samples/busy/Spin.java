import java.lang.management.*;

class Solution {
    public double spin(int round) {
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        long began = clock.getCurrentThreadCpuTime();
        while (clock.getCurrentThreadCpuTime() - began < 200_000_000) {}
        return (clock.getCurrentThreadCpuTime() - began) / 1e6;
    }
}
