import { cmakeBuild } from "../../scripts/cmake.js";

/** Builds `targets` (all, if none is named) under the sanitizers, and returns their folder. */
export const buildNative = (...targets) =>
  cmakeBuild("native", ["-DBLOOMERY_TESTS=ON", "-DBLOOMERY_SANITIZE=ON"], targets);
