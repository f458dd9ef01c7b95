package tagjoin.common.json;

import com.google.gson.Gson;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes a value of a sealed interface under its class's name, as in {@code {"EquiJoin": {}}}. */
final class SealedTypes implements TypeAdapterFactory {
  @Override
  public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
    Class<? super T> parent = type.getRawType();
    if (!parent.isInterface() || !parent.isSealed()) {
      return null;
    }
    return new TypeAdapter<T>() {
      @Override
      public void write(JsonWriter out, T value) throws IOException {
        out.beginObject().name(value.getClass().getSimpleName());
        gson.toJson(value, value.getClass(), out);
        out.endObject();
      }

      @Override
      public T read(JsonReader in) throws IOException {
        in.beginObject();
        String name = in.nextName();
        T value =
            gson.fromJson(
                in,
                Arrays.stream(parent.getPermittedSubclasses())
                    .filter(own -> own.getSimpleName().equals(name))
                    .findFirst()
                    .orElseThrow());
        in.endObject();
        return value;
      }
    }.nullSafe();
  }
}
