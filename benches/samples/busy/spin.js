function spin(round) {
  const began = process.cpuUsage();
  for (;;) {
    for (let step = 0; step < 20000; step++) round = (round * 31 + step) % 1009;
    const used = process.cpuUsage(began);
    if (used.user + used.system >= 200000 && round >= 0) return (used.user + used.system) / 1000;
  }
}
