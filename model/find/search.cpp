#include "model/find/search.h"

#include "model/display/display_text.h"
#include "model/find/text_folding.h"
#include "storage/exchange/provenance.h"
#include "storage/json/json_writer.h"
#include "storage/parallel.h"
#include "storage/wording.h"

namespace skein {
namespace {

class Query {
public:
    explicit Query(const QString& text)
    {
        const QString plain = toQString(folded(text.toStdString())).simplified();
        m_phrase = plain.toStdString();
        for (const QString& word : plain.split(u' ', Qt::SkipEmptyParts)) {
            const std::string& added = m_words.emplace_back(word.toStdString());
            m_wantsNumbers |= added.find_first_not_of("0123456789.-") == std::string::npos;
        }
        // A short word would match most random ids by chance.
        m_wantsUuids = m_phrase.size() >= 8 && m_phrase.find_first_not_of("0123456789abcdef-") == std::string::npos;
    }

    bool isEmpty() const { return m_words.empty(); }
    bool matches(std::string_view text) const
    {
        return std::all_of(m_words.begin(), m_words.end(),
                           [&](const std::string& word) { return text.contains(word); });
    }
    const std::vector<std::string>& words() const { return m_words; }

    void appendText(std::string& out, ValueView value) const
    {
        if (isSpelledAsText(value.kind())) {
            appendFolded(out, value.text());
        } else if (hasItems(value.kind())) {
            for (const ValueView item : value.items())
                appendText(out, item);
        } else if (m_wantsNumbers && (value.kind() == ValueKind::Integer || value.kind() == ValueKind::Float)) {
            json::appendValue(out, value);
        } else {
            return;
        }
        out += '\n';
    }

    void appendText(std::string& out, const Snapshot& graph, Kind kind, const Version& version) const
    {
        const ElementTable& table = graph.table(kind);
        if (const std::string_view key = table.key(version.element); !key.empty())
            appendFolded(out, key);
        else if (m_wantsUuids)
            table.ids[version.element].appendTo(out);
        out += '\n';
        version.content().forEachLabel([&](Name label) {
            appendFolded(out, label.text());
            out += '\n';
        });
        for (const Property& property : version.content()) {
            if (!isProvenanceKey(property.key))
                appendText(out, property.value);
        }
    }

    /// Lower is better.
    uint32_t rankOfName(std::string_view name) const
    {
        const size_t at = name.find(m_phrase);
        if (at == 0)
            return name.size() == m_phrase.size() ? 0 : 1;
        if (at != std::string_view::npos)
            return std::isalnum(uint8_t(name[at - 1])) ? 3 : 2;
        return matches(name) ? 4 : 5;
    }

private:
    std::string m_phrase;
    std::vector<std::string> m_words;
    bool m_wantsNumbers = false;
    bool m_wantsUuids = false;
};

struct Hit {
    uint32_t rank; // the kind of match, then the name's length
    ElementRef element;
    friend auto operator<=>(const Hit&, const Hit&) = default;
};

std::vector<Hit> searchSlice(const Snapshot& graph, const Query& query, Kind kind, size_t begin, size_t end)
{
    constexpr uint32_t edgeRank = 6;
    std::vector<Hit> hits;
    std::string text;
    std::string scratch;
    std::string typeText;
    Name type;
    graph.forEachLive(kind, begin, end, [&](const Version& version) {
        if (kind == Kind::Edge && std::exchange(type, version.type()) != version.type())
            typeText = folded(type.text()) + '\n';
        text = typeText;
        query.appendText(text, graph, kind, version);
        if (!query.matches(text))
            return;
        uint32_t rank = edgeRank << 16;
        if (kind == Kind::Node) {
            text.clear();
            appendFolded(text, nodeName(graph, version.element, scratch));
            rank = query.rankOfName(text) << 16 | uint32_t(std::min<size_t>(text.size(), 0xffff));
        }
        hits.push_back({rank, {kind, version.element}});
    });
    return hits;
}

void keepBest(std::vector<Hit>& hits, size_t most)
{
    if (hits.size() > most) {
        std::nth_element(hits.begin(), hits.begin() + ptrdiff_t(most), hits.end());
        hits.resize(most);
    }
}

} // namespace

SearchResults search(const Snapshot& graph, const QString& text, size_t most, ProgressSpan progress)
{
    const Query query(text);
    if (query.isEmpty())
        return {};
    SearchResults results;
    std::vector<Hit> best;
    std::mutex mutex;
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        const size_t sliceSize = std::clamp<size_t>(graph.indexLimit(kind) / 16, 8, 32768);
        parallelSlices(graph.indexLimit(kind), sliceSize, [&](size_t begin, size_t end) {
            if (progress.isCancelled())
                return;
            std::vector<Hit> hits = searchSlice(graph, query, kind, begin, end);
            const size_t found = hits.size();
            keepBest(hits, most);
            const std::lock_guard lock(mutex);
            results.total += found;
            best.insert(best.end(), hits.begin(), hits.end());
        });
    }
    keepBest(best, most);
    std::sort(best.begin(), best.end());
    for (const Hit& hit : best)
        results.best.push_back(hit.element);
    return results;
}

QString matchContext(const Snapshot& graph, ElementRef element, const QString& text)
{
    const Query query(text);
    std::string scratch;
    const std::string name = element.kind == Kind::Node ? folded(nodeName(graph, element.index, scratch)) : "";
    const auto word = std::find_if(query.words().begin(), query.words().end(),
                                   [&](const std::string& one) { return !name.contains(one); });
    if (word == query.words().end())
        return {};
    for (const Property& property : graph.content(element)) {
        std::string haystack;
        query.appendText(haystack, property.value);
        const size_t at = haystack.find(*word);
        if (at == std::string::npos || isProvenanceKey(property.key))
            continue;
        // Folding changes lengths only slightly, so the position is near enough in the original.
        constexpr qsizetype lead = 16;
        const qsizetype position = toQString(std::string_view(haystack).substr(0, at)).size();
        const QString value = displayValue(property.value, position + 200);
        const bool isCut = position > 2 * lead && position < value.size();
        return displayKey(property.key) + ": " + onOneLine(isCut ? u'…' + value.mid(position - lead) : value, 120);
    }
    return {};
}

} // namespace skein
