#include "ui/diff/diff_row.h"

#include "model/display/display_text.h"
#include "model/editing/fields.h"
#include "storage/wording.h"
#include "ui/icons.h"

namespace skein {

LazyList::Row diffRowFor(const Diff& diff, ElementRef element)
{
    const Mark mark = diff.markOf(element);
    QString detail = QObject::tr("%1 %2").arg(displayMark(mark), toQString(kindName(element.kind)));
    if (mark == Mark::Changed) {
        QStringList names;
        for (const Name field :
             Fields(diff.after->change(element)).differencesFrom(Fields(diff.before->change(element))))
            names << displayKey(field);
        detail += QStringLiteral(": ") + names.join(u", ");
    }
    return {icon(mark == Mark::Added     ? "add"
                 : mark == Mark::Removed ? "close"
                                         : "changed"),
            displayName(diff.sideWith(element), element), detail};
}

} // namespace skein
