// Builds filters with Guava. real-filters.test.js describes the files that it reads and writes.
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnel;
import com.google.common.hash.Funnels;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;

public class Produce {
  static final int CAPACITY = 20_000;
  static final double RATE = 0.02;

  static <T> void write(String name, BloomFilter<T> filter, String list, Function<String, T> parse)
      throws IOException {
    for (var line : Files.readAllLines(Path.of("members." + list))) filter.put(parse.apply(line));
    var answers = new StringBuilder();
    for (var line : Files.readAllLines(Path.of("others." + list))) {
      answers.append(filter.mightContain(parse.apply(line)) ? '1' : '0');
    }
    Files.writeString(Path.of(name + ".answers"), answers);
    try (var out = new BufferedOutputStream(Files.newOutputStream(Path.of(name + ".bin")))) {
      filter.writeTo(out);
    }
  }

  static <T> BloomFilter<T> create(Funnel<T> funnel) {
    return BloomFilter.create(funnel, CAPACITY, RATE);
  }

  /** Guava makes no new filter with strategy 0, but it adds to one that it has read. */
  static <T> BloomFilter<T> withStrategy0(Funnel<T> funnel) throws IOException {
    int words = 2501;
    var empty = ByteBuffer.allocate(6 + 8 * words).put((byte) 0).put((byte) 5).putInt(words);
    return BloomFilter.readFrom(new ByteArrayInputStream(empty.array()), funnel);
  }

  public static void main(String[] args) throws IOException {
    var utf8 = Funnels.stringFunnel(UTF_8);
    write("string", create(utf8), "string", line -> line);
    write("strategy0", withStrategy0(utf8), "string", line -> line);
    write("utf16", create(Funnels.unencodedCharsFunnel()), "string", line -> line);
    write("int32", create(Funnels.integerFunnel()), "int32", Integer::valueOf);
    write("int64", create(Funnels.longFunnel()), "int64", Long::valueOf);
    write("large", BloomFilter.create(utf8, 550_000_000, RATE), "string", line -> line);
    try (var out = new ObjectOutputStream(Files.newOutputStream(Path.of("refused.bin")))) {
      out.writeObject(create(utf8));
    }
  }
}
