#pragma once

#include "storage/progress.h"

#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace skein {

struct XmlAttribute {
    std::string_view name; // without its prefix
    std::string_view value;
};

/// One start tag's attributes, without namespace declarations. They last until the handler returns.
struct XmlAttributes {
    std::optional<std::string_view> find(std::string_view name) const
    {
        for (const XmlAttribute& attribute : all) {
            if (attribute.name == name)
                return attribute.value;
        }
        return std::nullopt;
    }
    /// Empty if it is absent.
    std::string_view operator[](std::string_view name) const { return find(name).value_or(std::string_view()); }

    std::vector<XmlAttribute> all;
};

/// Fills the buffer as far as it can and says how far; 0 at the end.
using ByteSource = std::function<Result<size_t>(std::span<char>)>;

/// Reads XML as a stream, for a subclass that takes the parts. Names come without prefix or namespace, since real
/// files misspell theirs. Nothing is ever fetched, a file that declares entities is refused, and so is one nested
/// deeper than limits::xmlDepth.
class XmlReader {
public:
    /// `repeatedTags` open the elements that make up the bulk of a file, as in "<row ". Runs of those are parsed side
    /// by side. The subclass is called only on the reading thread, and in order.
    explicit XmlReader(std::vector<std::string_view> repeatedTags = {}) : m_repeatedTags(std::move(repeatedTags)) {}
    virtual ~XmlReader() = default;

    /// `path` names the source in errors.
    Status read(const ByteSource& source, const QString& path);

    Status readFile(const QString& path, ProgressSpan progress);

protected:
    virtual void startElement(std::string_view name, const XmlAttributes& attributes) = 0;
    virtual void endElement(std::string_view name) = 0;
    /// UTF-8. One run of text may come in several pieces.
    virtual void characters(std::string_view text) = 0;

    /// Of the last start tag.
    qint64 line() const;
    /// 1 in the start, text and end of the root element.
    int depth() const { return m_depth; }
    /// Ends the reading with an error at the current line.
    void fail(const QString& message, ErrorCode code = ErrorCode::BadInput);
    /// Ends the reading early, as a success.
    void stop();

private:
    struct Callbacks;
    class Recorder;
    struct Piece;
    struct Stream;

    Status readPiece(const ByteSource& source, std::string& rest, std::string& piece) const;
    void parse(std::string_view bytes, bool isLast);
    void replay(const Piece& piece);
    bool enter();

    std::vector<std::string_view> m_repeatedTags;
    Stream* m_stream = nullptr;
    XmlAttributes m_attributes;
    int m_depth = 0;
    bool m_hasEnded = false;
    std::optional<Error> m_failure;
};

} // namespace skein
