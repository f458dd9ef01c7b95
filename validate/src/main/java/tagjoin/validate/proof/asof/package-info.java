/** Proves an as-of join by sweeping along each key's time line. Start with {@code AsOfAudit}. */
package tagjoin.validate.proof.asof;
