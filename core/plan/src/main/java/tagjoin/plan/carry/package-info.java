/**
 * What the stages share about {@code carry}: which rows wait ({@link CarryPlan}), and how they are
 * stored ({@link OpenIndex}).
 */
package tagjoin.plan.carry;
