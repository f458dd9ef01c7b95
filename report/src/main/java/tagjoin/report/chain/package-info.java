/**
 * Tells from their reports whether the nights of a job with {@code carry} have handed on their open
 * rows in order. Start with {@link Link}.
 */
package tagjoin.report.chain;
