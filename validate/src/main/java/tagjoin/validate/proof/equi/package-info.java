/**
 * The reduce side of an equi-join's proof, which also finds each unmatched row's reason. Start with
 * {@code BucketAudit}.
 */
package tagjoin.validate.proof.equi;
