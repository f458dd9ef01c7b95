/**
 * One picocli class for each subcommand, and the options that they share. Read {@link RunCommand}
 * and {@link RunFlags} first, then {@code TwoTables} for {@code join} and {@code diff}.
 */
package tagjoin.cli.command;
