#include "storage/exchange/graphs/graph_output.h"

#include "storage/exchange/pieces.h"
#include "storage/exchange/xml_text.h"
#include "storage/wording.h"

#include <charconv>
#include <mutex>

namespace skein {

GraphOutput::GraphOutput(const Snapshot& written, std::string name, NodeNamer namer, ByteSink sink,
                         ProgressSpan progress)
    : graph(written), title(std::move(name)), m_namer(namer), m_sink(std::move(sink)), m_progress(progress)
{
}

GraphOutput& GraphOutput::number(double value)
{
    std::array<char, 400> digits{};
    text.append(digits.data(),
                std::to_chars(digits.data(), digits.data() + digits.size(), value + 0.0, std::chars_format::fixed).ptr);
    return *this;
}

GraphOutput& GraphOutput::xml(std::string_view content)
{
    if (!appendXmlText(text, content) && m_altered.insert(hashBytes(content)).second && m_firstAltered.isEmpty()) {
        m_firstAltered = inQuotes(content);
        std::replace_if(
            m_firstAltered.begin(), m_firstAltered.end(), [](QChar c) { return c < u' '; },
            QChar::ReplacementCharacter);
    }
    return *this;
}

GraphOutput& GraphOutput::attribute(std::string_view name, std::string_view content)
{
    return (*this << " " << name << "=\"").xml(content) << "\"";
}

GraphOutput& GraphOutput::attribute(std::string_view name, double value)
{
    return (*this << " " << name << "=\"").number(value) << "\"";
}

GraphOutput& GraphOutput::idAttribute(std::string_view name, ElementRef element)
{
    *this << " " << name << "=\"";
    const size_t start = text.size();
    if (const std::string_view key = graph.table(element.kind).key(element.index);
        key.empty() || !appendXmlText(text, key)) {
        text.resize(start);
        graph.uuid(element).appendTo(text);
    }
    return *this << "\"";
}

void GraphOutput::openEdgeTag(const Version& edge)
{
    (*this << "<edge")
        .idAttribute("id", {Kind::Edge, edge.element})
        .idAttribute("source", {Kind::Node, edge.from})
        .idAttribute("target", {Kind::Node, edge.to});
}

size_t GraphOutput::elementCount() const
{
    return std::max<size_t>(graph.count(Kind::Node) + graph.count(Kind::Edge) + graph.count(Kind::Vector), 1);
}

void GraphOutput::flush()
{
    if (m_status)
        m_status = m_progress.check();
    if (m_status)
        m_status = m_sink(text);
    text.clear();
    m_progress.report(m_done, elementCount());
}

bool GraphOutput::advance()
{
    ++m_done;
    if (text.size() > 256 << 10)
        flush();
    return bool(m_status);
}

void GraphOutput::inPieces(Kind kind, size_t count, const std::function<void(GraphOutput&, size_t, size_t)>& write)
{
    flush();
    if (!m_status)
        return;
    std::mutex mutex;
    size_t firstAlteredAt = m_altered.empty() ? SIZE_MAX : 0;
    const auto spell = [&](size_t begin, size_t end, std::string& out) {
        GraphOutput piece(graph, {}, m_namer, {}, {});
        piece.text.swap(out);
        write(piece, begin, end);
        piece.text.swap(out);
        if (piece.m_altered.empty())
            return;
        const std::lock_guard lock(mutex);
        m_altered.merge(piece.m_altered);
        if (begin < firstAlteredAt)
            std::tie(firstAlteredAt, m_firstAltered) = std::tie(begin, piece.m_firstAltered);
    };
    const double start = double(m_done) / double(elementCount());
    m_done += graph.count(kind);
    m_status = writeInPieces(count, elementsPerPiece(graph, kind), spell, m_sink,
                             m_progress.part(start, double(m_done) / double(elementCount())));
}

Status GraphOutput::finish()
{
    flush();
    if (!m_altered.empty()) {
        warnings << counted(m_altered.size(),
                            QObject::tr("The value %2 holds a character that XML forbids, which was replaced."),
                            QObject::tr(
                                "%1 values hold characters that XML forbids, which were replaced. The first is %2."))
                        .arg(m_firstAltered);
    }
    return m_status;
}

bool hasOnlyUndirectedEdges(const Snapshot& graph)
{
    size_t undirected = 0;
    graph.forEachLive(Kind::Edge, [&](const Version& edge) { undirected += edge.undirected; });
    return undirected > 0 && undirected == graph.count(Kind::Edge);
}

} // namespace skein
