#pragma once

namespace warpsmith::ui {

/// Makes Qt use the archive's plugins and fonts, if this copy has them. Call it before Qt starts.
/// It sets no variable, so the programs that we start are not affected.
void useBundledParts();

} // namespace warpsmith::ui
