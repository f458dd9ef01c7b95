package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Amounts as banks write them: currency marks, and debit and credit columns. */
class MoneyTest {
  private static final String MONEY = "type: 'decimal(6,2)'";

  private Desk desk;

  @BeforeEach
  void putTheRightTable(@TempDir Path folder) throws IOException {
    desk = new Desk(folder).put("r.csv", "k\n1\n");
  }

  private Desk job(String left, String types, String output) throws IOException {
    return desk.put("l.csv", left).job("types: {" + types + "}", "type: left, on: [k]", output);
  }

  @Test
  void creditMinusDebitIsANewColumnInThePlainNotation() throws IOException {
    job(
            "k;Debit;Credit\n1;1.001,5;\n2;;2,25\n3;;\n4;1,00;3,00\n5;(1,00);\n",
            "amount: {" + MONEY + ", plus: credit, minus: Debit, thousands: '.'}",
            "")
        .run()
        .exits(0);
    assertThat(desk.report().output().columns()).containsExactly("k", "Debit", "Credit", "amount");
    assertThat(desk.lines("out"))
        .containsExactly(
            "1,1.001,5,,-1001.50", "2,,2,25,2.25", "3,,,", "4,1,00,3,00,2.00", "5,(1,00),,1.00");
  }

  @Test
  void anAmountMayReplaceItsOwnColumnAndTakeItsSignFromOthers() throws IOException {
    job(
            "sum;k;SH;kind\n3,5;1; S ;a\n4;2;H;a\n5;3;S;b\n;4;S;a\n",
            "sum: {" + MONEY + ", decimal: ',', minus: sum, negative_if: {SH: [S, D], kind: a}}",
            "select: [a.k, sum]")
        .run()
        .exits(0);
    assertThat(desk.lines("out")).containsExactly("1,3.50", "2,-4.00", "3,-5.00", "4,");
  }

  @ParameterizedTest
  @CsvSource({"Soll,No row of", "s,in another letter case"})
  void negativeIfThatTurnsNoSignRoundWarns(String mark, String warning) throws IOException {
    job(
            "sum,k,SH\n3,1," + mark + "\n4,2,H\n",
            "sum: {" + MONEY + ", plus: sum, negative_if: {SH: S}}",
            "")
        .run()
        .exits(0);
    assertThat(desk.report().warnings())
        .singleElement()
        .asString()
        .contains(warning, "negative_if");
  }

  @Test
  void whereAndParquetSeeTheAmount() throws IOException, SQLException {
    desk.put("l.csv", "k,a,b,c\n1,9000,9000,$9000\n2,1,1,5\n")
        .job(
            "where: {net: {from: 0}}, types: {net: {"
                + MONEY
                + ", currency: $, plus: [a, b], minus: c}}",
            "type: left, on: [k]",
            "format: parquet")
        .run()
        .exits(0);
    try (Duck duck = new Duck()) {
      assertThat(
              duck.query(
                  "select concat_ws(' ', k, c, net, typeof(net)) from '"
                      + desk.path("out/part-*.parquet")
                      + "'"))
          .containsExactly("1 9000.00 9000.00 DECIMAL(6,2)");
    }
  }

  @Test
  void storedNumbersAreNotReadInTheNotation() throws IOException, SQLException {
    try (Duck duck = new Duck()) {
      duck.execute(
          "copy (select '1' k, 1.250::decimal(9,3) a, 0.5::double b) to '"
              + desk.path("l.parquet")
              + "'");
    }
    desk.put("l.jsonl", "{\"k\": \"1\", \"a\": 1.250, \"b\": \"0,5\"}\n");
    for (String file : new String[] {"l.parquet", "l.jsonl"}) {
      job("", "net: {" + MONEY + ", thousands: '.', plus: a, minus: b}", "select: [net]");
      desk.put("job.yaml", Files.readString(desk.path("job.yaml")).replace("l.csv", file))
          .run("--replace")
          .exits(0);
      assertThat(desk.lines("out")).as(file).containsExactly("0.75");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1,x,       | plus: a, minus: b | 3 | l.csv:2: "x" in column 'a' does not fit
          1,9999,-1  | plus: a, minus: b | 3 | l.csv:2: "10000.00" in column 'net' does not fit the type decimal(6,2)
          1,$5,      | plus: a           | 3 | add currency: ["$"] to its type
          1,5 EUR,   | plus: a, currency: $ | 3 | If "EUR" is the same currency as "$"
          1,1,1      | plus: c           | 2 | 'c'
          1,1,1      | plus: []          | 2 | 'plus' lists nothing
          1,1,1      | negative_if: {a: x} | 2 | no effect without 'plus' or 'minus'
          1,1,1      | plus: a, currency: '1' | 2 | with no digit
          """)
  void whatCannotBeAddedIsNamed(String row, String settings, int exit, String message)
      throws IOException {
    job("k,a,b\n" + row + "\n", "net: {" + MONEY + ", " + settings + "}", "")
        .run()
        .exits(exit)
        .says(message);
  }

  @Test
  void aNewColumnDoesNotHideOneOfTheFile() throws IOException {
    job("k,a,net\n1,1,2\n", "net: {" + MONEY + ", plus: a}", "")
        .run()
        .exits(2)
        .says("already has one");
  }
}
