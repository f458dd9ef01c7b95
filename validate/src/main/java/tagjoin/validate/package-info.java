/**
 * The validate stage's driver, which runs the jobs that prove each step and then applies the
 * checks. Start with {@code ValidateStage}.
 */
package tagjoin.validate;
