package tagjoin.spec.yaml;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedReader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import tagjoin.common.message.Causes;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.spec.CatalogSpec;
import tagjoin.spec.JobSpec;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.Location;
import tagjoin.spec.OutputSpec;
import tagjoin.spec.TableSpec;
import tagjoin.storage.Storage;

/** Reads a job file into a {@link JobSpec}, or says at which line it is wrong. */
public final class JobFile {
  static final List<String> SETTINGS =
      List.of("name", "params", "catalog", "tables", "from", "joins", "output");

  /**
   * The most characters to read. The parser accepts fewer, so it refuses a large data file that was
   * given as the job file.
   */
  private static final int LONGEST_TEXT = 4 << 20;

  private final String name;
  private final String text;
  private final Section job;

  private JobFile(String name, String text, Setting whole) {
    this.name = name;
    this.text = text;
    this.job = whole.section(SETTINGS);
  }

  /** Reads the file at {@code path}, which messages call {@code name}. */
  public static JobFile read(String name, Path path, Configuration conf) throws IOException {
    return withLines(name, textOf(name, path, conf));
  }

  public static String textOf(String name, Path path, Configuration conf) throws IOException {
    try (InputStream in = Storage.of(path, conf).open(path)) {
      return IOUtils.toString(new BoundedReader(new YamlUnicodeReader(in), LONGEST_TEXT));
    } catch (FileNotFoundException missing) {
      throw TagjoinException.wrongJob(
          "The job file %s cannot be read: %s", name, Causes.asMessage(missing));
    } catch (CharacterCodingException e) {
      throw notYaml(name, e);
    }
  }

  /** Parses the text of a job file. Messages give {@code name} and the line. */
  public static JobFile withLines(String name, String text) {
    return new JobFile(name, text, parse(name, text, line -> new FileLine(name, line)));
  }

  /**
   * Parses a generated job. The user never sees its text, so messages give {@code name} without a
   * line.
   */
  public static JobFile of(String name, String text) {
    return new JobFile(name, text, value(name, text));
  }

  static Setting value(String name, String yaml) {
    return parse(name, yaml, line -> new FileLine(name, 0));
  }

  private static Setting parse(String name, String text, IntFunction<FileLine> placeOfLine) {
    Function<Optional<Mark>, FileLine> place =
        mark -> placeOfLine.apply(mark.map(m -> m.getLine() + 1).orElse(0));
    try {
      LoadSettings yaml = LoadSettings.builder().build();
      Node root =
          new Composer(
                  yaml, new DepthLimit(new ParserImpl(yaml, new StreamReader(yaml, text)), place))
              .getSingleNode()
              .orElseThrow(() -> TagjoinException.wrongJob("The job file %s is empty.", name));
      Function<Node, FileLine> places = node -> place.apply(node.getStartMark());
      return new Setting("the job", root, places.apply(root), places);
    } catch (MarkedYamlEngineException e) {
      throw TagjoinException.wrongJob(
          "%s: This is not valid YAML: %s. Indent with spaces, and put quotes around a value that"
              + " holds a comma, a brace or a colon, or starts with punctuation.",
          place.apply(e.getProblemMark()),
          // YAML takes a password that starts with * or ! for a name, which must not be printed.
          e.getProblem().replaceFirst("(undefined (alias|tag handle)) .*", "$1"));
    } catch (YamlEngineException e) {
      throw notYaml(name, e);
    }
  }

  private static TagjoinException notYaml(String name, Exception cause) {
    return TagjoinException.wrongJob(
        "%s is not YAML in UTF-8 (%s). Is it the job file?", name, Causes.asMessage(cause));
  }

  /** Every parameter that the job declares or uses, in alphabetical order. */
  public Set<String> params() {
    Params params = new Params(defaults(), Map.of());
    Collection<Setting> tables = job.required("tables").entries().values();
    Stream.concat(tables.stream(), job.optional("output").stream())
        .flatMap(section -> Stream.ofNullable(section.entries().get("path")))
        .flatMap(path -> path.items().stream())
        .forEach(params::mention);
    tables.stream()
        .flatMap(table -> Stream.ofNullable(table.entries().get("where")))
        .flatMap(WhereSection::valuesIn)
        .forEach(params::mention);
    tables.stream()
        .flatMap(table -> Stream.ofNullable(table.entries().get("control")))
        .flatMap(control -> control.entries().values().stream())
        .flatMap(setting -> setting.items().stream())
        .filter(Setting::isText)
        .forEach(params::mention);
    Stream.concat(tables.stream(), job.optional("output").stream())
        .flatMap(section -> IcebergSettings.valuesIn(section.entries()))
        .forEach(params::mention);
    job.optional("catalog")
        .ifPresent(catalog -> catalog.entries().values().forEach(params::mention));
    return params.known();
  }

  /** Gives {@code value} to each parameter that has no default. */
  public Map<String, String> placeholders(String value) {
    Map<String, String> params = new HashMap<>();
    params().forEach(param -> params.put(param, value));
    params.keySet().removeAll(defaults().keySet());
    return params;
  }

  /**
   * Throws if the catalog has a secret, for a file that is about to be copied to where others can
   * read it.
   */
  public void refuseSecrets() {
    for (Setting property :
        job.read("catalog", Setting::entries, Map.<String, Setting>of()).values()) {
      if (CatalogSpec.isSecret(property.name(), property.text())) {
        throw property.wrong(
            "The catalog's '%s' holds a secret, and everyone can read a deployed job. Nothing was"
                + " sent. Take the secret out, store it with 'hadoop credential create' as %s%s,"
                + " and set hadoop.security.credential.provider.path.",
            property.name(), CatalogSpec.HADOOP_PREFIX, property.name());
      }
    }
  }

  private Map<String, Setting> defaults() {
    return job.read("params", Setting::entries, Map.of());
  }

  /** Like the method below, with the work where the job file puts it. */
  public JobSpec toJob(Path base, Map<String, String> params, @Nullable Location out) {
    return toJob(base, params, out, null);
  }

  /**
   * Fills in the parameters and checks every setting.
   *
   * @param base the folder that relative paths start from
   * @param out takes the place of {@code output.path}, if not null
   * @param work takes the place of {@code output.work}, if not null
   */
  public JobSpec toJob(
      Path base, Map<String, String> params, @Nullable Location out, @Nullable Location work) {

    Params parameters = new Params(defaults(), params);
    Function<Setting, Location> locate = path -> new Location(base, parameters.fill(path));

    Map<String, Setting> declared = job.required("tables").entries();
    Set<String> listed =
        job.required("joins").items().stream()
            .flatMap(join -> listedIn(join.section(JoinSection.SETTINGS)))
            .map(Setting::text)
            .collect(Collectors.toSet());
    List<TableSpec> tables =
        declared.values().stream()
            .map(
                table ->
                    TableSection.read(table, locate, parameters, listed.contains(table.name())))
            .toList();
    Set<String> unused = new LinkedHashSet<>(declared.keySet());
    String from = use(job.required("from"), declared.keySet(), unused);
    List<JoinSpec> joins = new ArrayList<>();
    for (Setting entry : job.required("joins").items()) {
      Section join = entry.section(JoinSection.SETTINGS);
      JoinSpec next =
          JoinSection.read(join, use(join.required("table"), declared.keySet(), unused));
      listedIn(join).forEach(table -> use(table, declared.keySet(), unused));
      if (next.carry() != null) {
        CarrySection.checkEarlier(joins, next.carry());
      }
      joins.add(next);
    }
    for (JoinSpec join : joins) {
      if (join.carry() != null && join.match() != null && joins.size() > 1) {
        throw TagjoinException.wrongJob(
            "%s: A join with 'match' and 'carry' must be the job's only join. Move the others to a"
                + " job of their own.",
            join.place());
      }
    }
    if (joins.isEmpty()) {
      throw job.wrong("joins", "'joins' is empty. List at least one.");
    }
    for (Setting table : declared.values()) {
      if (unused.contains(table.name())) {
        throw table.wrong(
            "Table '%s' is never joined. Add it to 'joins', or remove it.", table.name());
      }
    }

    Section output = job.section("output", OutputSection.SETTINGS);
    OutputPlace place = OutputPlace.of(output, parameters, base, out, work);
    OutputSpec outputSpec = OutputSection.read(output, place, joins.get(joins.size() - 1));
    boolean usesIceberg =
        output.has("iceberg") || tables.stream().anyMatch(table -> table.iceberg() != null);
    if (!usesIceberg) {
      job.refuse(List.of("catalog"), "has no effect, since no table and no output has 'iceberg'");
    } else if (!job.has("catalog")) {
      throw job.whole()
          .wrong(
              "A job with 'iceberg' needs a 'catalog', as in catalog: {type: rest, uri:"
                  + " \"https://…\"}.");
    }
    CatalogSpec catalog =
        job.read("catalog", setting -> IcebergSettings.catalog(setting, parameters, base));
    parameters.refuseUnknown(name);
    String jobName =
        job.optional("name")
            .map(Setting::nonEmptyText)
            .orElseGet(() -> FilenameUtils.getBaseName(name));
    return new JobSpec(
        jobName,
        tables,
        from,
        joins,
        outputSpec,
        parameters.values(),
        place.dated(),
        job.read("catalog", setting -> IcebergSettings.withoutSecrets(text, setting), text),
        catalog);
  }

  /** The {@code listed} of each of a join's rules that has one. */
  private static Stream<Setting> listedIn(Section join) {
    return join.read("match", Setting::items, List.<Setting>of()).stream()
        .filter(Setting::isMapping)
        .flatMap(rule -> Stream.ofNullable(rule.entries().get("listed")));
  }

  /** Returns the name of a table that {@code from} or a join refers to, and marks it as used. */
  private static String use(Setting table, Set<String> declared, Set<String> unused) {
    String name = table.text();
    if (!declared.contains(name)) {
      throw table.wrong("There is no table '%s'. %s", name, Phrases.didYouMean(name, declared));
    }
    if (!unused.remove(name)) {
      throw table.wrong(
          "Table '%s' is used twice. Declare it again under another name; its files are still read"
              + " once.",
          name);
    }
    return name;
  }
}
