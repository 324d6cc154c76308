/** For an input: `required` alone takes white space for an answer. */
export const NOT_BLANK = { required: true, pattern: String.raw`.*\S.*` };
