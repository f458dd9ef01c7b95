/**
 * Detects a corrected file that was delivered beside its original. Start with {@code
 * CorrectedFiles}.
 */
package tagjoin.validate.resend;
