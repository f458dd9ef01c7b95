/**
 * The subcommands of {@code tagjoin oozie}, which parse options and leave the work to the oozie
 * module. Read {@link OozieCommand} first, then {@code DeployCommand}.
 */
package tagjoin.cli.oozie;
