import { FilterError } from "bloomery";

/** What `call` throws. */
export function thrown(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error(`expected an error from ${call}`);
}

/** The code of the FilterError that `call` throws, the name of another error, or "returned". */
export function outcome(call) {
  try {
    call();
    return "returned";
  } catch (error) {
    return error instanceof FilterError ? error.code : error.name;
  }
}
