/**
 * Explains why keys did not match or cells differ. Start with {@code Reason}, then {@code
 * LooseHash} and {@code NearMisses}.
 */
package tagjoin.validate.diagnose;
