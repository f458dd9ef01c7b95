/**
 * The code that Oozie launches on the cluster for each action of the workflow. Its one class is
 * {@link OozieAction}.
 */
package tagjoin.action;
