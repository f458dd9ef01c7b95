package tagjoin.common.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.ExclusionStrategy;
import com.google.gson.FieldAttributes;
import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * Reads and writes records as JSON, with snake_case names as in the job file. Manifests, reports
 * and the settings of tasks all use it.
 */
public final class Json {
  private static final Gson COMPACT = builder().create();

  private Json() {}

  private static GsonBuilder builder() {
    JsonSerializer<Path> writePath =
        (path, type, context) -> new JsonPrimitive(path.toUri().toString());
    JsonDeserializer<Path> readPath =
        (json, type, context) -> new Path(URI.create(json.getAsString()));
    return new GsonBuilder()
        .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
        .disableHtmlEscaping()
        .registerTypeAdapter(Path.class, writePath)
        .registerTypeAdapter(Path.class, readPath)
        .registerTypeAdapterFactory(new Subtypes());
  }

  public static String write(Object value) {
    return COMPACT.toJson(value);
  }

  public static String writeForPeople(Object value) {
    return COMPACT.newBuilder().setPrettyPrinting().create().toJson(value) + "\n";
  }

  /** Leaves out what is {@link NotFingerprinted}, and every field of the given types. */
  public static String writeWithout(Object value, Class<?>... types) {
    return builderWithout(types).create().toJson(value);
  }

  static GsonBuilder builderWithout(Class<?>... types) {
    ExclusionStrategy without =
        new ExclusionStrategy() {
          @Override
          public boolean shouldSkipField(FieldAttributes field) {
            return field.getAnnotation(NotFingerprinted.class) != null;
          }

          @Override
          public boolean shouldSkipClass(Class<?> type) {
            return type.isAnnotationPresent(NotFingerprinted.class)
                || List.of(types).contains(type);
          }
        };
    return builder().setExclusionStrategies(without);
  }

  /** Returns empty if {@code json} is not a complete, valid value of that type. */
  public static <T> Optional<T> tryRead(String json, Class<T> type) {
    try {
      return Optional.ofNullable(COMPACT.fromJson(json, type));
    } catch (RuntimeException malformed) {
      // Gson wraps what a record's constructor throws in a plain RuntimeException.
      return Optional.empty();
    }
  }

  public static <T> T read(String json, Class<T> type) {
    return COMPACT.fromJson(json, type);
  }

  /**
   * Writes JSON in Base64 for a Hadoop setting, because Hadoop expands {@code ${…}} in a value and
   * cannot store U+0001.
   */
  public static String toSetting(Object value) {
    return Base64.getEncoder().encodeToString(write(value).getBytes(UTF_8));
  }

  public static <T> T fromSetting(String setting, Class<T> type) {
    return read(new String(Base64.getDecoder().decode(setting), UTF_8), type);
  }
}
