/** The order-independent checksum on which the proofs rest. Start with {@code Checksum}. */
package tagjoin.validate.checksum;
