/**
 * Turns findings into checks and warnings. {@code Proof} decides whether a join's result is right;
 * {@code TableChecker} and {@code JoinChecker} apply the job's limits.
 */
package tagjoin.validate.check;
