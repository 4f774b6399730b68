/** Whether this run includes the slow tests and the full counts, as `scripts/test --long` does. */
export const LONG = Boolean(process.env.TESTS_LONG);
