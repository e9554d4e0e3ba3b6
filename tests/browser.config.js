// npm run test:browser: the storage scenarios and the tutorial, in Chromium.
import main, { project } from "../jest.config.js";

export default { ...main, projects: [project("chromium", "index", ["storage", "demo"])] };
