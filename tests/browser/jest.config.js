// npm run test:browser: the tests that drive Chromium for long.
import main, { project } from "../../jest.config.js";

export default {
  ...main,
  projects: [project("chromium", "index", ["storage", "demo", "docs", "browser"])],
};
