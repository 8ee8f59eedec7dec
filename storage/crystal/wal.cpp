#include "storage/crystal/wal.h"

#include "storage/io/checksum.h"
#include "storage/wording.h"

#include <QtEndian>

namespace skein::crystal {

namespace {

constexpr std::string_view recordMagic = "\xcf\xa1";
constexpr std::string_view fileMagic = "\xcf\xa1WL";
constexpr uint16_t walVersion = 1;
constexpr size_t fileHeaderBytes = 8;
constexpr size_t recordHeaderBytes = 17;
constexpr size_t recordFrameBytes = recordHeaderBytes + 4;

template <class T>
T numberAt(std::string_view bytes, size_t at, ByteOrder order)
{
    return order == ByteOrder::Little ? qFromLittleEndian<T>(bytes.data() + at) : qFromBigEndian<T>(bytes.data() + at);
}

template <class T>
void appendInOrder(std::string& out, T number, ByteOrder order)
{
    out += packing::bytesOf(order == ByteOrder::Little ? qToLittleEndian(number) : qToBigEndian(number));
}

/// As the record's own length field has it.
size_t claimedSize(std::string_view rest, ByteOrder order)
{
    return recordFrameBytes + (rest.size() < recordHeaderBytes ? 0 : numberAt<quint32>(rest, 13, order));
}

bool startsWithRecord(std::string_view rest, ByteOrder order)
{
    const size_t size = claimedSize(rest, order);
    return rest.starts_with(recordMagic) && size <= rest.size() &&
           crc32Of(rest.substr(0, size - 4)) == numberAt<quint32>(rest, size - 4, order);
}

class WalScanner {
public:
    WalScanner(std::string_view bytes, WalScan& scan)
        : m_bytes(bytes), m_scan(scan), m_written(bytes.find_last_not_of('\0') + 1), m_searchBudget(16 * bytes.size())
    {
    }

    /// The next offset from `at` on that holds a sound record.
    std::optional<size_t> nextRecord(size_t at, ByteOrder order)
    {
        for (at = m_bytes.find(recordMagic, at); at != std::string_view::npos; at = m_bytes.find(recordMagic, at + 1)) {
            // Bytes that look like many long records could otherwise take for ever.
            const size_t size = claimedSize(m_bytes.substr(at), order);
            m_searchBudget -= size <= m_bytes.size() - at ? std::min(size, m_searchBudget) : 0;
            if (m_searchBudget == 0)
                break;
            if (startsWithRecord(m_bytes.substr(at), order))
                return at;
        }
        return std::nullopt;
    }

    void run()
    {
        constexpr size_t usualRecordBytes = 128;
        m_scan.records.reserve(m_bytes.size() / usualRecordBytes);
        size_t at = m_scan.end;
        while (at < m_bytes.size()) {
            if (startsWithRecord(m_bytes.substr(at), m_scan.order)) {
                at += take(at);
                continue;
            }
            const auto next = nextRecord(at + 1, m_scan.order);
            if (const QString tear = next || m_searchBudget == 0 ? QString() : tearAt(at); !tear.isEmpty()) {
                m_scan.recoveries.push_back(
                    {NoticeCode::Recovered,
                     QObject::tr("The last %1 bytes are left out: %2").arg(groupedNumber(m_bytes.size() - at), tear),
                     walName});
                break;
            }
            noteDamage(at, next ? QObject::tr("The record at byte %1 is corrupt, and has sound records behind it.")
                                : QObject::tr("The record at byte %1 is corrupt, and has more data behind it."));
            at = next.value_or(m_bytes.size());
        }
        dropOpenTransaction();
        if (m_dropped > 0)
            m_scan.recoveries.push_back(
                {NoticeCode::Recovered,
                 counted(m_dropped, QObject::tr("%1 record that was never committed is left out."),
                         QObject::tr("%1 records that were never committed are left out.")),
                 walName});
    }

private:
    /// Empty if no interrupted write leaves such an end.
    QString tearAt(size_t at) const
    {
        const std::string_view rest = m_bytes.substr(at);
        const size_t size = claimedSize(rest, m_scan.order);
        const std::string_view written = rest.substr(0, std::max(m_written, at) - at);
        if (!recordMagic.starts_with(written.substr(0, 2)))
            return {};
        if (written.empty() || (written.size() < size && size < rest.size()))
            return QObject::tr("they end in zeros that were never filled.");
        return size > rest.size()    ? QObject::tr("the file ends in the middle of a record.")
               : size == rest.size() ? QObject::tr("the last record fails its checksum.")
                                     : QString();
    }

    void noteDamage(size_t at, const QString& message)
    {
        m_scan.damage.push_back({NoticeCode::DamagedFile, message.arg(at), walName});
        m_followsDamage = true;
    }

    void dropOpenTransaction()
    {
        m_dropped += m_scan.records.size() - m_committed;
        m_scan.records.resize(m_committed);
    }

    size_t take(size_t at)
    {
        const std::string_view frame = m_bytes.substr(at, claimedSize(m_bytes.substr(at), m_scan.order));
        const WalRecord record{numberAt<quint64>(frame, 5, m_scan.order),
                               frame[3] == 2 ? Kind::Edge : Kind::Node,
                               frame[2] == 2,
                               (frame[4] & 1) != 0,
                               frame.substr(recordHeaderBytes, frame.size() - recordFrameBytes),
                               at};
        if (frame[2] < 1 || frame[2] > 2 || frame[3] < 1 || frame[3] > 2 || (frame[4] & ~1) != 0) {
            noteDamage(at, QObject::tr("The record at byte %1 is of a kind that Skein does not know."));
            return frame.size();
        }
        const bool isOpen = m_scan.records.size() > m_committed;
        const bool goesOn = isOpen && m_scan.records.back().transaction == record.transaction;
        // The damage was this transaction's own, unless its number shows that a whole one fits in between.
        if (std::exchange(m_followsDamage, false) && (goesOn || (!isOpen && record.transaction <= m_greatest + 1)))
            m_broken = record.transaction;
        if (!goesOn)
            dropOpenTransaction();
        m_scan.firstTransaction = m_greatest == 0 ? record.transaction : m_scan.firstTransaction;
        m_greatest = std::max(m_greatest, record.transaction);
        m_scan.records.push_back(record);
        if (record.commits && m_broken == record.transaction) {
            m_scan.damage.push_back(
                {NoticeCode::DamagedFile,
                 QObject::tr("Transaction %1 is left out, since part of it is corrupt.").arg(record.transaction),
                 walName});
            m_scan.records.resize(m_committed);
        } else if (record.commits) {
            m_committed = m_scan.records.size();
            m_scan.end = at + frame.size();
            m_scan.lastKept = m_greatest;
        }
        return frame.size();
    }

    std::string_view m_bytes;
    WalScan& m_scan;
    size_t m_written; // up to the zeros at the end
    size_t m_searchBudget;
    size_t m_committed = 0;
    size_t m_dropped = 0;
    uint64_t m_greatest = 0;
    bool m_followsDamage = false;
    std::optional<uint64_t> m_broken;
};

} // namespace

Result<WalScan> WalScan::of(std::string_view bytes, std::optional<ByteOrder> order)
{
    WalScan scan{order.value_or(ByteOrder::Little)};
    WalScanner scanner(bytes, scan);
    if (!order && bytes.size() >= fileHeaderBytes && bytes.starts_with(fileMagic)) {
        scan.order = bytes[4] == 0 ? ByteOrder::Big : ByteOrder::Little;
        scan.end = fileHeaderBytes;
        if (const auto version = numberAt<quint16>(bytes, 4, scan.order); version != walVersion)
            return Error{ErrorCode::Unsupported,
                         QObject::tr("The log has version %1, and Skein reads only version 1.").arg(version)};
    } else if (!order) {
        const bool isTornHeader = bytes.size() < fileHeaderBytes || bytes[0] == 0;
        const auto little = scanner.nextRecord(0, ByteOrder::Little);
        const auto big = little == 0U ? std::nullopt : scanner.nextRecord(0, ByteOrder::Big);
        scan.order = big && (!little || *big < *little) ? ByteOrder::Big : ByteOrder::Little;
        if (!isTornHeader && !little && !big && (!bytes.starts_with(recordMagic) || bytes[2] < 0 || bytes[2] > 2))
            return Error{ErrorCode::Unsupported, QObject::tr("This is not a Crystal log.")};
    }
    scanner.run();
    return scan;
}

std::string walHeader(ByteOrder order)
{
    std::string header(fileMagic);
    appendInOrder<quint16>(header, walVersion, order);
    return header.append(2, '\0');
}

void appendWalRecord(std::string& out, const WalRecord& record, ByteOrder order)
{
    const size_t start = out.size();
    out.append(recordMagic)
        .append({char(record.deletes ? 2 : 1), char(record.kind == Kind::Edge ? 2 : 1), char(record.commits)});
    appendInOrder<quint64>(out, record.transaction, order);
    appendInOrder(out, quint32(record.data.size()), order);
    out += record.data;
    appendInOrder<quint32>(out, crc32Of(std::string_view(out).substr(start)), order);
}

} // namespace skein::crystal
