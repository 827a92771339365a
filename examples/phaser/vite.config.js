export default {
  // The built game then runs from any folder of a site.
  base: "./",
  // Phaser is large.
  build: { chunkSizeWarningLimit: 2500 },
};
