#pragma once

#include "storage/exchange/tables/table.h"
#include "storage/progress.h"

namespace skein {

/// A text file's table, or one sheet of a workbook.
struct Sheet {
    QString path;
    QString name;  // empty unless it is from a workbook
    QString title; // the file's base name, and the sheet's where there are several
    Table table;
};

/// The share of one of several equal steps.
inline ProgressSpan progressOfStep(ProgressSpan progress, size_t step, size_t steps)
{
    return progress.part(double(step) / double(std::max<size_t>(steps, 1)),
                         double(step + 1) / double(std::max<size_t>(steps, 1)));
}

enum class Extent { Start, Whole };

bool isTableFile(const QString& path);
QString tableFileFilter();
/// `encoding` is for text that turns out not to be Unicode. Extent::Start takes the same time at any size.
Result<std::vector<Sheet>> readTableFile(const QString& path, Extent extent, const QString& encoding = {},
                                         ProgressSpan progress = {});

} // namespace skein
