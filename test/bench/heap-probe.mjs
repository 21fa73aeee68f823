// Loaded into the exporter by the soak, with --expose-gc. On SIGUSR2 it logs the heap that is really in use.
process.on('SIGUSR2', () => {
  globalThis.gc();
  globalThis.gc();
  console.error(`heap ${process.memoryUsage().heapUsed}`);
});
