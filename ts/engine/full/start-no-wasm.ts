// Here the glue holds the whole engine, compiled to JavaScript.
import glue from "generated:glue";

export const start = () => glue({});
