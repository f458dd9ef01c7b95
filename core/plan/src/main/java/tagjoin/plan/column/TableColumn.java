package tagjoin.plan.column;

/** A column as its own table names it. */
public record TableColumn(String table, String name) {}
