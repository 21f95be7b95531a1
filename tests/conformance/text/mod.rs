//! Constants, built trees and their text.
